        .text
        .globl  triple
triple: movl    %edi, %ebx
        addl    %edi, %ebx
        addl    %edi, %ebx
        movl    %ebx, %eax
        ret
